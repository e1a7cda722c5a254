"""How each subject reads: on a sheet, in the log (`@in_log`) and in a recap (`@in_story`).

The events of `ledger.game.gear.model` are told in `gear`, and those of `ledger.game.core.model.harm` in
`core.harm`. A module is imported when one of its events is first told. Quick commands import these
modules, so they name the recap's classes only under `TYPE_CHECKING`.
"""
