"""`accounts`: who has the credits, and why."""

from cli.language.requests import ShowAccounts
from cli.terminal.context import Context
from projections.accounts import AccountJson, DebtChangeJson, MovementJson, Posting
from projections.telling.sums import alike, before_and_after, money, spent_on
from projections.telling.vocabulary import Vocabulary


def show_accounts(ctx: Context, request: ShowAccounts) -> None:
    view = ctx.view_for(request)
    with ctx.progress(view.at) as progress:
        accounts = view.accounts(request.who, progress)
    if ctx.json:
        ctx.out.json(accounts[0] if request.who and len(accounts) == 1 else accounts)
        return
    words = view.teller(ctx.lang)
    for index, account in enumerate(accounts):
        if index:
            ctx.out.line()
        _print_account(ctx, words, account)
    if not accounts:
        ctx.out.line(ctx.say("no_accounts"))
    elif len(accounts) > 1:
        # Print the totals last, so that they stay on the screen.
        ctx.out.line()
        _print_totals(ctx, words, accounts)


def _print_totals(ctx: Context, words: Vocabulary, accounts: list[AccountJson]) -> None:
    held = [account["credits"] or 0 for account in accounts]
    names = [words.term("field", "name"), *(_name(words, a) for a in accounts), ctx.say("accounts_total")]
    sums = [words.term("field", "credits"), *alike(words, [*held, sum(held)])]
    owing = ["", *(" · ".join(_owing(ctx, words, account)) for account in accounts), ""]
    width = max(map(len, sums))
    ctx.out.table(
        [[name, text.rjust(width), owes] for name, text, owes in zip(names, sums, owing, strict=True)]
    )


def _name(words: Vocabulary, account: AccountJson) -> str:
    return f"{account['name']} {words.say('secret')}" if account["hidden"] else account["name"]


def _owing(ctx: Context, words: Vocabulary, account: AccountJson) -> list[str]:
    told = [ctx.say("account_owes", to=d["to"], amount=money(words, d["amount"])) for d in account["debts"]]
    told += (ctx.say("account_lent", by=d["by"], amount=money(words, d["amount"])) for d in account["lent"])
    if account["pay_owed"]:
        told.append(ctx.say("account_pay_owed", amount=money(words, account["pay_owed"])))
    return told


def _print_account(ctx: Context, words: Vocabulary, account: AccountJson) -> None:
    movements = account["movements"]
    sums = [account["credits"] or 0, *(m["amount"] for m in movements), *(m["balance"] for m in movements)]
    written = dict(zip(sums, alike(words, sums), strict=True))
    title = [_name(words, account), written[sums[0]], *_owing(ctx, words, account)]
    ctx.out.line(" · ".join(title), "title")
    debts = {(change["entry"], change["to"]): change for change in account["debt_changes"]}
    rows = []
    for m in movements:
        why = _why(ctx, words, m)
        if m["for"] == "debt" and (paid := debts.pop((m["entry"], m["what"] or ""), None)):
            why = _debt_change(ctx, words, paid)
        amount = "+" * (m["amount"] >= 0) + written[m["amount"]]
        rows.append((m["entry"], amount, written[m["balance"]], _remarked(ctx, words, m, why)))
    for change in debts.values():
        text = _debt_change(ctx, words, change)
        rows.append((change["entry"], "", "", _remarked(ctx, words, change, text)))
    rows.sort(key=lambda row: row[0])
    widths = [max((len(str(row[column])) for row in rows), default=0) for column in range(3)]
    for entry, amount, balance, text in rows:
        columns = f"{amount:>{widths[1]}}  {'=' if balance else ' '} {balance:>{widths[2]}}  "
        ctx.out.line(text, lead=f"  #{entry:<{widths[0]}}  {columns if movements else ''}")
    if not rows:
        ctx.out.line(ctx.say("no_movements"), "detail", lead="  ")
    if account["struck"]:
        struck = [f"#{entry}" for entry in account["struck"]]
        ctx.out.line(ctx.say("account_struck", entries=struck), "detail", lead="  ")


def _debt_change(ctx: Context, words: Vocabulary, change: DebtChangeJson) -> str:
    sums = before_and_after(words, change["left"] - change["amount"], change["left"])
    return ctx.say("account_debt", to=change["to"], **sums)


def _why(ctx: Context, words: Vocabulary, movement: MovementJson) -> str:
    if movement["for"] == "unseen":
        return ctx.say("account_unseen")
    why = spent_on(words, movement["for"], movement["what"], movement["other_id"] is not None)
    direction = "out" if movement["amount"] < 0 else "in"
    if movement["other_id"] is None:
        return why or ctx.say(f"account_{direction}")
    other = ctx.say(f"account_{direction}_named", name=words.name(movement["other_id"]))
    return f"{other} ({why})" if why else other


def _remarked(ctx: Context, words: Vocabulary, posting: Posting, text: str) -> str:
    remarks = (
        posting["note"],
        posting["reason"] and words.say("reason", reason=posting["reason"]),
        posting["corrected_by"] and ctx.say("account_corrected", entry=posting["corrected_by"]),
        posting["secret"] and words.say("secret"),
    )
    return " · ".join([text, *(remark for remark in remarks if remark)])
