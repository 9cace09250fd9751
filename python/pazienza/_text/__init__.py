"""The reader of positions: it turns what people type and save into the strict text that the engines parse.

`position.py` runs the stages in this order, and each file's header lists what it tolerates.

| Stage    | Files                          | Gives                                                  |
|----------|--------------------------------|--------------------------------------------------------|
| Lines    | `lines.py`                     | Numbered lines, without comments                       |
| Tokens   | `tokens.py`, `words.py`        | The cells of a line, and the card that each one names  |
| Sections | `sections.py`, `labels.py`     | Lines sorted into rows, labelled values and remarks    |
| Table    | `table.py`, `rows.py`          | Rows of the right widths, and the stock of a bare deal |
|          | `strict.py`                    | The text for the engine                                |
| Checks   | `remarks.py`, `missing.py`     | Whether a skipped remark or a missing card matters     |

`shape.py` holds what the stages know of a game, and `findings.py` what they report.
"""
