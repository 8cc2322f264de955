"""`examples/nginx.conf` sends a whole room to one replica, and to the next if that one stops."""

from pages.site.presenter import presenter_key
from tests.browser.audience import audience_of, tallies, vote
from tests.hall import Hall


def test_a_vote_survives_its_replica_stopping_and_coming_back(browser, proxy, replicas):
    with audience_of(browser, proxy.address) as audience:
        audience.projector.open(f"lecture?key={presenter_key()}&scene=best-line")
        audience.open_room()
        first, second = audience.phone(), audience.phone()
        with Hall(audience.address, 20) as hall:
            hall.wait_at("best-line")
            assert set(hall.answer([[0]] * 20)) == {204}
        audience.counts(20)
        (home,) = set(proxy.asked(f"/room/{audience.address[-6:]}/answer"))

        with replicas[home].killed():
            vote(first, "B")
            audience.counts(21)
        # nginx tries a replica that has failed again after ten seconds, and the room moves back.
        first.page.wait_for_timeout(15_000)
        vote(second, "C")
        audience.counts(22)
        assert proxy.asked(f"/room/{audience.address[-6:]}/answer")[-1] == home
        audience.projector.press("PageDown")
        assert tallies(audience.projector) == tallies(first) == [20, 1, 1]
