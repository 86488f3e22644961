// The rank and the suit of a card that was dealt for initiative.

/** @type {Record<string, string>} */
const SUITS = { hearts: "♥", diamonds: "♦", clubs: "♣", spades: "♠" };

/**
 * As a card prints them.
 * @param {Server.Label} label
 */
export function cardOf({ rank, suit }) {
  return { face: faceOf(rank), suit: SUITS[suit] ?? "", red: suit === "hearts" || suit === "diamonds" };
}

/** @param {string} rank */
function faceOf(rank) {
  if (rank === "") return "–";
  if (rank === "joker") return "★";
  return Number.isNaN(Number(rank)) ? rank[0].toUpperCase() : rank;
}
