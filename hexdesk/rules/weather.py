"""How weather looks, read from the words that the players are told, so that any game has a look."""

import re
from dataclasses import dataclass
from enum import StrEnum

from hexdesk.rules.calendar.model import SeasonKind
from hexdesk.rules.status import WeatherReport


class Air(StrEnum):
    """What fills the air."""

    CLEAR = "clear"
    RAIN = "rain"
    SNOW = "snow"
    FOG = "fog"
    DUST = "dust"
    STORM = "storm"  # rain with lightning


@dataclass(frozen=True)
class WeatherLook:
    """Each number runs from 0 to 1."""

    air: Air = Air.CLEAR
    strength: float = 0  # of what fills the air
    cloud: float = 0.25  # the share of the sky that it covers
    wind: float = 0.1
    frost: bool = False  # snow or frost lies on the ground


# The starts of words. The first kind that is named wins: a sandstorm is no thunderstorm.
_AIRS = {
    Air.DUST: "sand|dust|grit|ash(?:es|fall)?\\b|sirocco",
    Air.SNOW: "snow|blizzard|whiteout|flurr|sleet|spindrift",
    Air.FOG: "fog|mist|murk|smog|haar",
    Air.STORM: "storm|thunder|lightning|tempest|cyclone|hurricane|typhoon",
    Air.RAIN: "rain|drizzl|shower|downpour|squall|monsoon|hail|wet\\b|deluge",
}
_SUNNY = "sun|clear|cloudless|star|calm|still|bright|blaze|heat|hot\\b|warm|nice|fine|crisp"
_CLOUDY = "cloud|overcast|gr[ae]y|gloom|dull"
_WINDY = "wind(?!less)|breez|gust|gale"
_COLD = "cold|chill|frost|freez|ic[ey]"
_MILDEST_FOUL = 0.35  # the severity from which words that say nothing else mean bad weather


def weather_look(report: WeatherReport, season: SeasonKind) -> WeatherLook:
    words, severity = report.words.casefold(), report.severity

    def says(starts: str) -> bool:
        return re.search(rf"\b(?:{starts})", words) is not None

    air = next((air for air, starts in _AIRS.items() if says(starts)), Air.CLEAR)
    plain = not any(map(says, (_SUNNY, _CLOUDY, _WINDY, _COLD)))
    if air is Air.CLEAR and plain and severity >= _MILDEST_FOUL:  # such as "inclement"
        air = Air.SNOW if season == "winter" else Air.STORM if severity > 0.75 else Air.RAIN
    strength = 0 if air is Air.CLEAR else 0.2 + 0.8 * severity
    if air is not Air.CLEAR:
        cloud = 0.3 if air is Air.DUST else 0.6 + 0.4 * strength
    elif says(f"(?!cloudless)(?:{_CLOUDY})|gale"):
        cloud = 0.35 + 0.6 * severity
    else:
        cloud = 0.12 if says(_SUNNY) else 0.3
    blowing = says(_WINDY) or air not in (Air.CLEAR, Air.FOG)
    frost = air is Air.SNOW or (season == "winter" and says(_COLD))
    wind = 0.2 + 0.8 * severity if blowing else 0.1
    return WeatherLook(air, round(strength, 2), round(cloud, 2), round(wind, 2), frost)
