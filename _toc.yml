format: jb-book
root: book/index
parts:
  - caption: At the table
    chapters:
      - file: book/calculator
      - file: book/turn
      - file: book/civ3-calculator
  - caption: The three questions
    numbered: 1
    chapters:
      - file: book/roll
      - file: book/battle
      - file: book/closed-form
      - file: book/no-simpler-form
      - file: book/markov
      - file: book/blitz
  - caption: Further chapters
    numbered: 1
    chapters:
      - file: book/monte-carlo
      - file: book/large
      - file: book/decisions
      - file: book/editions
      - file: book/board
      - file: book/civ3
  - caption: Appendices
    chapters:
      - file: book/published
      - file: book/results
      - file: book/notation
      - file: book/cite
      - file: book/bibliography
  - caption: The library
    chapters:
      - file: book/api
      - file: book/command-line
      - file: book/limits
