"""Random legal and illegal moves, departures, deadlines and restarts, against what must always hold."""

import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.actions.campaign import campaigns, players
from bot.actions.rotation import aspects, bidding, cancelling, ending, progress, roles, sessions, spotlight
from bot.actions.story import journals
from bot.engine import views
from bot.engine.perform import perform
from bot.engine.state import LedgerRow, Player
from bot.engine.table import Seat, Table
from bot.engine.tags import TAG
from bot.present import replies
from bot.store.database import connect
from rules.core import Refusal
from rules.rotation.cast import Role
from rules.rotation.stages import Stage
from tests.dice import Scripted

DAY = 24 * 3600
USERS = st.integers(1, 12)
MOSTLY = st.sampled_from([True, True, True, False])


class Server:
    """The action layer on a real file. Every move is logged, so that it can be played again elsewhere."""

    def __init__(self):
        self.folder = tempfile.TemporaryDirectory()
        self.db, self.dice, self.now = None, Scripted(seed=7), 0.0
        self.moves, self.news, self.shown = [], [], []
        self.restart()

    def restart(self):
        if self.db:
            self.db.close()
        self.db = connect(Path(self.folder.name) / "titas.db")
        self.db.execute("PRAGMA synchronous = OFF")  # for speed; kills are tested on the real process

    def close(self):
        self.db.close()
        self.folder.cleanup()

    def seat(self, user):
        return Seat(user, f"Player {user}", 1, 1, self.now, manager=user == 1)

    @property
    def table(self):
        return Table(self.db, self.seat(1), self.dice)

    def do(self, user, action, *arguments):
        """Returns whether it was accepted. A refusal must change nothing."""
        self.moves.append((self.now, user, action, arguments))
        before = self.dump()
        try:
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                done = perform(self.db, self.seat(user), self.dice, lambda table: action(table, *arguments))
        except Refusal as why:
            assert self.dump() == before
            self.shown.append((user, str(why)))
            return False
        self.news += [(len(self.moves) - 1, line) for line in done.news]
        self.shown.append((user, readable(getattr(replies.reply_to(done), "message", None))))
        self.shown += [(None, readable(replies.card(card.view, done.news))) for card in done.cards if card.view]
        return True

    def dump(self):
        return [self.db.execute(f"SELECT * FROM {name}").fetchall() for name in ("entity", "bid")]

    def looked_at(self, user):
        for action, *arguments in ((journals.read,), (campaigns.status,), (spotlight.banks,)):
            self.do(user, action, *arguments)
        return [text for reader, text in self.shown if reader in (None, user)]


def readable(message):
    return message and (message.text, message.embed and message.embed.to_dict(), [each[0] for each in message.controls])


class Rotations(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.server, self.minted, self.won, self.request = Server(), 0, (), None

    @property
    def live(self):
        return self.server.table.rotation

    def mover(self, user, in_turn):
        """Mostly whoever is being waited for, so that rotations get somewhere."""
        if not (in_turn and self.live):
            return user
        bidders = self.live.rotation.waiting_for(views.entrants(self.server.table, self.live.rotation))
        return self.live.rotation.turn or (bidders[user % len(bidders)] if bidders else user)

    @initialize(banks=st.lists(st.sampled_from([5, 9, 0, 3, 20]), min_size=2, max_size=12), seed=st.integers(0, 10**6))
    def sit_down(self, banks, seed):
        self.server.do(1, campaigns.create, "Voyage")
        for user, bank in enumerate(banks, 1):
            self.server.do(user, players.join)
            self.correct(user, bank)
        self.correct(1, 1)
        assert self.server.do(1, progress.start)
        self.play_on(seed)

    @rule()
    def next_rotation(self):
        if self.live:
            self.server.do(1, sessions.start)
        cast = self.server.table.session.cast
        if self.server.do(1, ending.end):
            # From the book: 15 to the World, out of which the Aspects are paid, and 3 to each Companion.
            held = Counter(part.role for part in cast.played)
            wages = sum(part.aspect.wage for part in cast.played if part.aspect)
            self.minted += 15 * held[Role.WORLD] + 3 * held[Role.COMPANION] + wages * (not held[Role.WORLD])
            self.won = ()
            assert not self.server.do(1, ending.end)
        self.server.do(1, progress.start)

    @rule(user=USERS, change=st.integers(-4, 6))
    def correct(self, user, change):
        self.minted += change * self.server.do(1, spotlight.correct, user, change, "because")

    @rule(bids=st.lists(st.tuples(USERS, st.integers(-1, 6), st.booleans()), min_size=4, max_size=24), in_turn=MOSTLY)
    def bid(self, bids, in_turn):
        for user, amount, standing in bids:
            self.server.do(self.mover(user, in_turn), bidding.bid, amount, standing)

    @rule(seed=st.integers(0, 10**6))
    def play_on(self, seed):
        """Whoever is waited for tries something of the right kind."""
        chance = random.Random(seed)
        for _ in range(chance.randint(1, 30)):
            if not self.live or self.live.rotation.stage is Stage.DONE:
                return self.next_rotation()
            if self.live.rotation.paused:
                return None
            self.server.now += chance.choice([0, 20])
            user, now = self.mover(chance.randrange(12), True), self.live.rotation
            moves = {
                Stage.AUCTION: [(bidding.bid, chance.randint(0, self.server.table.player(user).bank), seed % 2 == 0)],
                Stage.WORLD: [(roles.pick, 0, "World"), (roles.pick, 0, "Pass"), (roles.pick, 0, "Pass")],
                Stage.ADVERTISING: [(aspects.advertise, 0, text) for text in ("", "Duke 5", "Duke 8, Rebels 7")],
                Stage.PICKING: [(roles.pick, 0, name) for name in ("Traveller", "Companion", "Duke", "Rebels")]
                + [(aspects.ask, 0, "Spy", str(chance.randint(0, 12)))],
            }[now.stage]
            answer = [(aspects.answer, 0, 0, 0, chance.random() < 0.7)]
            self.server.do(user, *chance.choice(answer if now.cast.requests else moves))
        return None

    @rule(user=USERS, preferred=st.lists(st.sampled_from(Role), min_size=1, max_size=3))
    def prefer(self, user, preferred):
        self.server.do(user, bidding.prefer, preferred, None)

    @rule(
        user=USERS,
        in_turn=MOSTLY,
        names=st.lists(st.sampled_from(["World", "Pass", "Traveller", "Companion", "Duke"]), min_size=2, max_size=10),
    )
    def pick(self, user, in_turn, names):
        for name in names:
            self.server.do(self.mover(user, in_turn), roles.pick, 0, name)

    @rule(user=USERS, in_turn=MOSTLY, text=st.sampled_from(["", "Duke 5", "Duke 8, Rebels 7", "Duke 16", "Duke 3"]))
    def advertise(self, user, in_turn, text):
        self.server.do(self.mover(user, in_turn), aspects.advertise, 0, text)

    @rule(user=USERS, in_turn=MOSTLY, wage=st.integers(0, 16), accept=st.sampled_from([True, False, None]))
    def ask(self, user, in_turn, wage, accept):
        self.server.do(self.mover(user, in_turn), aspects.ask, 0, "Spy", str(wage))
        if accept is not None:
            self.server.do(self.mover(user, in_turn), aspects.answer, 0, 0, 0, accept)

    @rule(user=USERS, in_turn=MOSTLY, change=st.sampled_from(["away", "back", "remove", "join"]))
    def come_or_go(self, user, in_turn, change):
        if change == "join":
            self.server.do(user, players.join)
        else:
            self.server.do(1, players.change, change, self.mover(user, in_turn), True)

    @rule(hours=st.sampled_from([1, 25]))
    def wait(self, hours):
        self.server.now += hours * 3600
        self.server.restart()
        self.server.do(0, progress.expire)
        settled = self.server.dump()
        self.server.do(0, progress.expire)
        assert self.server.dump() == settled, "a deadline fires once"

    @rule(second=USERS)
    def cancel(self, second):
        if self.server.do(1, cancelling.cancel, True) and second > 9:
            self.server.do(second - 8, cancelling.agree_to_cancel, 0)
        self.won = self.won if self.live else ()
        self.request = self.live and self.live.step

    @rule(user=USERS)
    def away_and_back(self, user):
        """The role is theirs again, unless it has gone to someone else."""
        cast = self.server.table.cast
        held = next((part for part in cast.parts if part.player == user), None) if cast else None
        if not self.server.do(1, players.change, "away", user):
            return
        meanwhile = self.server.table.cast
        self.server.do(user, players.join)
        if held and held.role is not Role.COMPANION and not any(map(held.is_same_role, meanwhile.parts)):
            assert held in self.server.table.cast.parts

    @invariant()
    def a_place_that_is_won_stays_won(self):
        """Only two players who agree can undo it, or the start of its game session."""
        if self.live or not self.server.table.session.cast:
            order = self.live.rotation.order if self.live else ()
            assert order[: len(self.won)] == self.won
            self.won = order

    @invariant()
    def a_request_to_cancel_lasts_one_step(self):
        assert not (self.live and self.live.canceller) or self.request == self.live.step

    @invariant()
    def points_are_conserved(self):
        table = self.server.table
        everyone, rows = table.entities.all(Player), table.entities.all(LedgerRow)
        for player in everyone:
            assert 0 <= player.bank == sum(row.amount for row in rows if row.player == player.id)
        spent = 0
        for _, line in self.server.news:
            if "opens the auction" in line:
                this_rotation = 0
            if price := re.search(r" and pays (\d+)", line):
                spent, this_rotation = spent + int(price[1]), this_rotation + int(price[1])
            if "price is refunded" in line or "price refunded" in line:
                spent -= this_rotation
        assert sum(player.bank for player in everyone) == self.minted - spent

    @invariant()
    def each_player_is_placed_once(self):
        if self.live:
            order = [place.player for place in self.live.rotation.order]
            assert len(order) == len(set(order))
        if not self.live or self.live.rotation.stage is not Stage.AUCTION:
            assert not self.server.dump()[1], "bids are deleted when the auction ends"

    @invariant()
    def roles_are_whole(self):
        if self.live and self.live.rotation.stage is Stage.DONE and not self.live.rotation.paused:
            cast = self.live.rotation.cast
            held = Counter(part.role for part in cast.parts)
            assert held[Role.WORLD] == held[Role.TRAVELLER] == 1
            assert sorted(part.player for part in cast.parts) == [each.id for each in self.server.table.present]
            assert cast.wages <= 15

    def teardown(self):
        try:
            if self.server.moves:
                self.it_finishes_unattended()
                self.losing_bids_leave_no_trace()
        finally:
            self.server.close()

    def it_finishes_unattended(self):
        for _ in range(100):
            if self.live is None or self.live.rotation.paused or self.live.rotation.stage is Stage.DONE:
                return self.roles_are_whole()
            self.server.now += DAY
            self.server.do(0, progress.expire)
        raise AssertionError("the rotation never finished")

    def losing_bids_leave_no_trace(self):
        """Play it all again with one player's losing bids at 0. Nobody else may be able to tell."""
        moves = list(self.server.moves)
        accepted = {index for index, (user, shown) in enumerate(self.replies()) if not isinstance(shown, str)}
        bids = [(index, user) for index, (_, user, action, _) in enumerate(moves) if action is bidding.bid]
        bids = [(index, user) for index, user in bids if index in accepted]
        if not bids:
            return
        bidder = Counter(user for _, user in bids).most_common(1)[0][0]
        own = [index for index, user in bids if user == bidder]
        placed = [at for at, line in self.server.news if " and pays " in line and int(TAG.match(line)["id"]) == bidder]
        winning = {max((index for index in own if index <= at), default=None) for at in placed}
        twin = Server()
        for index, (twin.now, user, action, arguments) in enumerate(moves):
            twin.do(user, action, *((0, arguments[1]) if index in set(own) - winning else arguments))
        for viewer in set(range(1, 13)) - {bidder}:
            assert twin.looked_at(viewer) == self.server.looked_at(viewer)
        twin.close()

    def replies(self):
        return [each for each in self.server.shown if each[0] is not None]


TestRotations = Rotations.TestCase
TestRotations.settings = settings(max_examples=30, stateful_step_count=50)
