"""A phone's line that needs a guess."""


def test_the_answer_carries_only_readings_that_the_seat_may_send(host):
    seat = host.sit("ana")
    answer = host.send(seat, "ana speeed 12")
    assert answer.status_code == 422
    readings = [reading["lines"] for reading in answer.json()["readings"]]
    assert readings[0] == ["check ana speed -d 12"]
    assert all(host.send(seat, line).status_code == 200 for [line] in readings)
