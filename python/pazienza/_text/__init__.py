"""Reads a position of a solitaire card game, as a person types it or another program saves it.

The game engines parse only one strict form of text, so this package rewrites loose text in that form. It
refuses text that could mean two things. `position.py` runs these stages in order, and the header of each file
lists what it tolerates.

| Stage         | Files                      | Does                                                          |
|---------------|----------------------------|---------------------------------------------------------------|
| Lines         | `lines.py`                 | Numbers the lines, and drops comments                         |
| Sections      | `sections.py`, `labels.py` | Sorts the lines into rows, labelled values and remarks        |
| Remarks       | `remarks.py`               | Refuses a remark that cannot safely be skipped                |
| Table         | `table.py`, `rows.py`      | Makes rows of the right widths, and finds an unlabelled stock |
| Strict text   | `strict.py`                | Writes the text for the engine                                |
| Missing cards | `missing.py`               | Looks for a card that was left out by mistake                 |

All the stages share four files. `tokens.py` splits a line into cells, `words.py` says which card a word
names, `shape.py` describes the game, and `findings.py` holds what the reader reports.

| Word       | Meaning                                                                |
|------------|------------------------------------------------------------------------|
| Cell, gap  | A place on the table, and one that holds no card                       |
| Label      | "stock:", "waste:", "removed:", "deck:" or "redeals:"                  |
| Place      | What says where a cell lies: "Row 2:", or coordinates such as "(0,3)"  |
| Remark     | Text that is skipped, such as a title or "Moves: 12"                   |
| Comment    | Text after "#" or "//", which is never looked at                       |

A pattern repeats a group without backtracking as `(?>(?:ab)*)`, because CPython before 3.11.5 gets `(?:ab)*+`
wrong.
"""
