"""One reader for each format.

A reader of JSON has `claims_record(record)` and `read_record(record, document, line, report)`, which raises Malformed
for a record that it can't use. A reader of text has `read_text(document, report)`, and passes over all that is not its.
A spreadsheet is read whole, by `claims(document)` and `read(document, report)`.
"""
