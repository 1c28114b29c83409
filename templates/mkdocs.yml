# Written by reportgen, which replaces this file, site_src and site on each build.
docs_dir: site_src
site_dir: site
exclude_docs: "**/includes/*/*.html"
# These settings let the site and its search work from file://, with no network request.
use_directory_urls: false
plugins: [search, offline]
extra:
  generator: false
  polyfills: [assets/search-without-iframe-worker.js]
theme:
  name: material
  custom_dir: site_src/.theme
  font: false
  icon:
    logo: material/table-check
  features: [navigation.footer, navigation.top, toc.follow]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light mode}
extra_css: [assets/report.css, assets/structure.css]
extra_javascript: [assets/report.js, assets/downloads.js]
markdown_extensions:
  - abbr
  - admonition
  - def_list
  - footnotes
  - md_in_html
  # Charts and formulas are in files of their own.
  - pymdownx.snippets:
      base_path: !relative
      check_paths: true
  - toc: {toc_depth: 2}
validation:
  links:
    not_found: info
