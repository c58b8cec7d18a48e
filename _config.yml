title: The Mathematics of Dice Battles
author: The riskmath authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", "_build", "**/.ipynb_checkpoints", node_modules, notebooks]
bibtex_bibfiles: [book/references.bib]

execute:
  execute_notebooks: force
  timeout: 300

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, substitution]

html:
  home_page_in_navbar: true
  favicon: web/theme/static/favicon.svg

launch_buttons:
  notebook_interface: jupyterlab

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: riskmath.tex

sphinx:
  recursive_update: true
  extra_extensions: [sphinx_proof, sphinx.ext.autodoc, sphinx.ext.napoleon]
  local_extensions:
    web.sphinx: .
  config:
    project: The Mathematics of Dice Battles
    myst_heading_anchors: 2
    myst_update_mathjax: false
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_output_stderr: error
    nb_render_markdown_format: myst
    nb_ipywidgets_js: {}  # the default loads two scripts from the network
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    bibtex_reference_style: label
    bibtex_default_style: plain
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    python_use_unqualified_type_names: true
    autodoc_member_order: bysource
    napoleon_use_ivar: true
    nitpick_ignore_regex: [["py:class", "(fractions|numpy|collections)\\..*|NDArray"]]  # no outside inventory
    latex_toplevel_sectioning: chapter
    latex_domain_indices: false
    latex_additional_files: [web/theme/print/monograph.sty]
    latex_table_style: [booktabs]
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: oneside
      printindex: ""
      fncychap: ""
      fontpkg: |
        \setmainfont{texgyrepagella}[Extension=.otf, UprightFont=*-regular,
          ItalicFont=*-italic, BoldFont=*-bold, BoldItalicFont=*-bolditalic]
        \setmonofont{lmmono10-regular.otf}[ItalicFont=lmmono10-italic.otf,
          BoldFont=lmmonolt10-bold.otf]
      fvset: \fvset{fontsize=\footnotesize}
      sphinxsetup: >-
        hmargin=3.1cm, vmargin={3cm,3.2cm}, verbatimforcewraps=true, verbatimwithframe=false,
        VerbatimColor={gray}{0.965}, pre_border-radius=0pt, TitleColor={gray}{0},
        InnerLinkColor={RGB}{11,92,148}, OuterLinkColor={RGB}{11,92,148}
      tableofcontents: \renewcommand{\contentsname}{Contents}\setcounter{tocdepth}{0}\sphinxtableofcontents
      preamble: \usepackage{monograph}
    numfig_format: {figure: Figure %s}
    templates_path: [web/theme/templates]
    html_use_index: false
    html_domain_indices: false
    html_copy_source: false  # the extension writes the chapters' downloads
    html_static_path: [web/theme/static, web/cells/static, web/civ3/static, web/risk/static, web/turn/static]
    html_css_files: [fonts.css, book.css, formulas.css, cells.css, live.css, calculator.css, assault.css, turn.css, print.css]
    html_js_files: [[copy.js, {defer: defer}], [found.js, {defer: defer}], [folds.js, {defer: defer}], [scrolling.js, {defer: defer}]]
    html_math_renderer: riskbook
    html_context: {default_mode: auto}
    html_theme_options:
      navbar_persistent: []  # or there are two search bars
      search_bar_text: Search the book
      back_to_top_button: false
