"""Players coming to a rotation and going from it, and what is kept for them meanwhile (ruling R10)."""

from rules.rotation.cast import Cast, Role
from rules.rotation.stages import Rotation, Stage


def join(rotation: Rotation, player: int) -> Rotation:
    """A player comes, or comes back: to their place if they have won one, and to their role if it is still free."""
    if player in rotation.players:
        return rotation
    rotation = rotation.but(players=(*rotation.players, player))
    if (cast := rotation.interrupted) and cast.holder(Role.WORLD) == player:
        for other in {part.player for part in cast.parts}.difference(rotation.players):
            cast = cast.stepping_out(other)
        cast = cast.but(requests=tuple(each for each in cast.requests if each.player in rotation.players))
        return rotation.but(cast=cast, stage=rotation.interrupted_at, interrupted=None)
    kept = rotation.cast.kept_for(player)
    if kept and kept.role is not Role.COMPANION:
        return rotation.but(cast=rotation.cast.plus(kept))
    return rotation.but(cast=rotation.cast.without(player))  # they pick again, as their role may have been taken


def leave(rotation: Rotation, player: int) -> Rotation:
    """A player goes away. If they are The World, it is offered on, and the picks are made again if it is taken."""
    rotation = rotation.but(players=tuple(other for other in rotation.players if other != player))
    cast = rotation.cast
    if player == cast.holder(Role.WORLD):
        afresh = Cast(has_traveller=cast.has_traveller)
        return rotation.but(cast=afresh, stage=Stage.WORLD, skipped=(), interrupted=cast, interrupted_at=rotation.stage)
    return rotation.but(cast=cast.stepping_out(player) if cast.role_of(player) else cast.without(player))


def forget(rotation: Rotation, player: int) -> Rotation:
    """Remove every trace of a player who has left. Their place stays taken, by player 0."""

    def others(players: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in players if other != player)

    return rotation.but(
        order=tuple(place.but(player=0) if place.player == player else place for place in rotation.order),
        passed=others(rotation.passed),
        answered=others(rotation.answered),
        skipped=others(rotation.skipped),
        cast=rotation.cast.without(player),
        interrupted=rotation.interrupted and rotation.interrupted.without(player),
    )
