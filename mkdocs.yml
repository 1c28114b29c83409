# The project's own site. It looks like a report, and works offline as one does.
INHERIT: templates/mkdocs.yml
site_name: reportgen
site_description: Agreement and evaluation reports that show their working
hooks: [site_src/hooks.py]
exclude_docs: |
  hooks.py
  __pycache__/
  **/includes/*/*.html
theme:
  custom_dir: templates/theme
  features:
    - content.code.copy
    - navigation.footer
    - navigation.prune
    - navigation.sections
    - navigation.tabs
    - navigation.top
    - toc.follow
markdown_extensions:
  - abbr
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - pymdownx.arithmatex: {generic: true}
  - pymdownx.superfences
  - toc: {toc_depth: 2}
validation:
  omitted_files: warn
  links:
    not_found: warn
    anchors: warn
extra:
  # Folders in data. The hook builds their reports, and adds them and the lessons to `nav`.
  examples: [hedging, course-reviews, fifty-sentences, dependencies, stance-spans]
nav:
  - Manual:
      - Start: [{Install and run: index.md}, tutorial.md]
      - Read your files:
          [files.md, doubts.md, replies.md, adjudication.md, tools.md, tasks.md, study-file.md]
      - Understand the report: [report.md, measures.md, decisions.md, teaching.md]
      - Share: [writing.md, appendix.md, sharing.md, publishing.md]
      - Reference:
          [commands.md, python.md, statistics.md, results.md, performance.md, contributing.md]
