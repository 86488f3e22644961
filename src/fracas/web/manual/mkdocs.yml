# The pages are in the repository's docs/. A wheel has a copy beside this file.
site_name: Fracas manual
theme:
  name: null
  custom_dir: theme
  static_templates: [404.html]
plugins:
  - search
markdown_extensions:
  - toc:
      toc_depth: 2
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - index.md
  - getting-started.md
  - playing.md
  - Running a game:
      - running/gm-screen.md
      - running/phones.md
      - running/combat.md
      - running/abilities.md
      - running/zones.md
      - running/by-post.md
      - running/discord.md
      - running/backups.md
  - Preparing:
      - preparing/parties.md
      - preparing/library.md
      - preparing/encounters.md
      - preparing/lab.md
  - Games and systems:
      - games/choosing.md
      - games/turns.md
      - games/systems.md
      - house-systems.md
      - games/books.md
      - games/troika-and-warhammer.md
      - games/claims.md
  - troubleshooting.md
  - glossary.md
  - Reference:
      - reference/installing.md
      - reference/language.md
      - reference/commands.md
      - reference/notation.md
      - reference/formats.md
      - reference/posts.md
      - reference/terminal.md
      - reference/lab.md
      - reference/hosting.md
      - reference/python.md
      - reference/api.md
  - Contributing:
      - contributing.md
      - architecture.md
      - storage.md
      - testing.md
      - benchmarks.md
