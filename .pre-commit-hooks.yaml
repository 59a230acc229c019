- id: trebejo-audit
  name: trebejo audit
  description: Finds false mathematics in LaTeX, Markdown and Quarto files.
  entry: trebejo audit --format short
  language: rust
  files: '(?i)\.(tex|md|qmd|rmd)$'
  require_serial: true

- id: trebejo-audit-installed
  name: trebejo audit
  description: The same, with the trebejo that is already installed, so that nothing is compiled.
  entry: trebejo audit --format short
  language: system
  files: '(?i)\.(tex|md|qmd|rmd)$'
  require_serial: true
