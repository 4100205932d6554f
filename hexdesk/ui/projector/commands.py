"""The Players menu."""

from functools import partial

from hexdesk.campaign import fog
from hexdesk.ui.commands.command import Command, CommandGroup, Item, Reach, Submenu
from hexdesk.ui.map.view import MapView
from hexdesk.ui.projector.outdated import OutdatedNotice
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.projector.screens import Screens
from hexdesk.ui.projector.shot import Framing
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.steering import ZOOM_STEP


def players_commands(
    projector: Projector, screens: Screens, view: MapView, outdated: OutdatedNotice
) -> list[Item]:
    session = projector.session
    at_the_table = partial(Command, reach=Reach.PLAYER_WINDOW_TOO)

    def framing(to: Framing, title: str) -> Command:
        choose = partial(projector.direct, framing=to)
        return Command(
            f"{to}_camera",
            title,
            choose,
            checked=lambda: projector.shot.framing is to,
            enabled=lambda: to is not Framing.FRAME or projector.shot.frame is not None,
        )

    def hold() -> None:
        campaign = session.campaign
        if campaign.audience_play.held:
            campaign.edit("stop holding reveals", [campaign.audience_play.set_held(None)])
        else:
            campaign.edit("hold reveals", fog.confirm_reveals(campaign))

    def confirm() -> None:
        session.campaign.edit("confirm reveals", fog.confirm_reveals(session.campaign))

    def reset() -> None:
        session.campaign.edit("reset the fog", fog.reset_fog(session.campaign))

    def point() -> None:
        projector.point_at(view.pointer.hex if view.pointer else session.hex)

    return [
        at_the_table(
            "players",
            "Player window",
            screens.toggle,
            ("Ctrl+P",),
            "monitor",
            screens.players.isVisible,
            hint="The players' map, for a projector, TV or second screen",
        ),
        Submenu("Show it", screens.choices),
        None,
        at_the_table(
            "curtain",
            "Curtain",
            lambda: projector.set_curtain(not projector.curtained),
            ("B",),
            "panel-top-close",
            lambda: projector.curtained,
            hint="Blank the projector",
        ),
        at_the_table(
            "freeze",
            "Freeze",
            lambda: projector.set_frozen(not projector.frozen),
            ("F",),
            "snowflake",
            lambda: projector.frozen,
            hint="Keep the projector as it is while you go on",
        ),
        Command(
            "point",
            "Point at the hex",
            point,
            ("O",),
            "pointer",
            lambda: projector.shot.pointed is not None,
        ),
        Command(
            "close_card",
            "Put the card away",
            partial(projector.show_card, None),
            shown=lambda: projector.shot.card,
        ),
        CommandGroup(
            "Camera",
            [
                framing(Framing.FOLLOW, "Follow the party"),
                framing(Framing.FIT, "Fit the known world"),
                framing(Framing.FRAME, "Show my frame"),
                at_the_table(
                    "closer", "Closer", partial(projector.zoom, ZOOM_STEP), ("]",), mode=Mode.PLAY
                ),
                at_the_table(
                    "farther",
                    "Farther",
                    partial(projector.zoom, 1 / ZOOM_STEP),
                    ("[",),
                    mode=Mode.PLAY,
                ),
            ],
        ),
        None,
        Command(
            "hold",
            "Hold reveals until confirmed",
            hold,
            hint="The fog lifts for the players only when you say so",
            checked=lambda: session.campaign.audience_play.held is not None,
        ),
        at_the_table(
            "confirm",
            "Confirm reveals",
            confirm,
            ("Y",),
            "check",
            enabled=lambda: fog.reveals_waiting(session.campaign),
        ),
        Command(
            "tell",
            "Tell them of every change",
            outdated.tell_all,
            enabled=lambda: bool(outdated.all),
            hint="Bring the players' map up to date wherever yours has an amber mark",
        ),
        Command("reset_fog", "Reset the fog", reset, hint="The party forgets the whole map"),
    ]
