"""A fight on a player's phone, in a real browser."""


def test_a_phone_shows_the_fight_and_takes_a_total(host, crew, phone):
    crew.do('npc add Drone "C:30 I:30 W:2(30)"', 'npc add Stalker "C:50 I:50 W:2" --hidden')
    ana = phone(host.url, width=320).sit("Ana")
    crew.do("fight start drone,stalker", "attack ana drone --damage 4d10 -d 20")
    ana.sees("✓ Ana · owes a roll", "#fight")
    assert ana.text("#fight") == "Round 1✓ Ana · owes a rollBoDrone"
    assert ana.fits()

    ana.page.locator(".due .quiet").click()
    total = ana.page.get_by_label("Total of 4d10")
    total.fill("41")
    total.press("Enter")
    ana.sees("from 4 to 40", "dialog")
    total.fill("18")
    ana.tap("Use my roll", "dialog")
    assert "faces unknown · 18" in ana.result()
    assert crew.sheet("drone")["health"] == 12

    crew.do("round")
    ana.sees("Round 2", "#fight")
    assert "✓" not in ana.text("#fight")
    crew.do("fight end")
    ana.page.locator("#fight:empty").wait_for(state="attached")
