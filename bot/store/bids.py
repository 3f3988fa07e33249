"""Sealed bids. Only the auction reads them."""

from bot.store.database import Db
from rules.rotation.auction import Bid


def of_campaign(db: Db, campaign: int) -> dict[int, Bid]:
    rows = db.execute("SELECT player, amount, standing FROM bid WHERE campaign = ?", (campaign,))
    return {player: Bid(amount, bool(standing)) for player, amount, standing in rows}


def place(db: Db, campaign: int, player: int, bid: Bid) -> None:
    db.execute("REPLACE INTO bid VALUES (?, ?, ?, ?)", (campaign, player, *bid))


def keep_only(db: Db, campaign: int, players: list[int]) -> None:
    """Delete the bids of all but these players."""
    marks = ",".join("?" * len(players))
    db.execute(f"DELETE FROM bid WHERE campaign = ? AND player NOT IN ({marks})", (campaign, *players))
