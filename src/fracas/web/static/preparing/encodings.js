// The encodings that a file may be in.

/** @type {Choice[]} */
export const ENCODINGS = [
  ["", "Unicode or Western"],
  ["cp1250", "Central European (Windows-1250)"],
  ["iso8859-2", "Central European (ISO 8859-2)"],
  ["cp1251", "Cyrillic (Windows-1251)"],
  ["koi8-r", "Cyrillic (KOI8-R)"],
  ["cp1253", "Greek (Windows-1253)"],
  ["cp1254", "Turkish (Windows-1254)"],
  ["cp1255", "Hebrew (Windows-1255)"],
  ["cp1256", "Arabic (Windows-1256)"],
  ["cp1257", "Baltic (Windows-1257)"],
  ["cp932", "Japanese (Shift JIS)"],
  ["euc_jp", "Japanese (EUC-JP)"],
  ["gb18030", "Chinese (GB 18030)"],
  ["cp950", "Chinese (Big5)"],
  ["cp949", "Korean (Windows-949)"],
  ["mac-roman", "Western (old Mac)"],
];
