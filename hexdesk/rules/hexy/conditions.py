"""The clock and the weather, read from a Hexy journey."""

from hexdesk.rules.hexy.model import HexySituation, Phase, Severity, WeatherType
from hexdesk.rules.status import Sky

# Where a severity and a kind make poor English, or mislead: a perfect storm is the mildest.
_IDIOMS = {
    "perfect rain": "fine drizzle",
    "perfect snow": "fine snow",
    "perfect sleet": "fine sleet",
    "epic fog": "blinding fog",
    "fierce fog": "dense fog",
    "intense fog": "thick fog",
    "gentle fog": "light fog",
    "perfect fog": "thin mist",
    "gentle storm": "passing storm",
    "perfect storm": "distant storm",
    "perfect wind": "light breeze",
    "gentle cold": "slight chill",
    "perfect cold": "crisp air",
    "perfect heat": "pleasant warmth",
    "epic cloud": "towering cloud",
    "fierce cloud": "leaden cloud",
    "intense cloud": "thick cloud",
    "gentle cloud": "light cloud",
    "perfect cloud": "wispy cloud",
    "epic sun": "blazing sun",
    "moderate sun": "hazy sun",
    "perfect sun": "perfect sunshine",
}


def clock(now: HexySituation, time: int) -> str:
    return f"{(now.rules.time.first_hour + time) % 24:02}:00"


def hours_left(now: HexySituation) -> int:
    return max(now.rules.time.day - now.journey.time, 0)


def is_dark(now: HexySituation) -> bool:
    time = now.rules.time
    return now.journey.phase is Phase.NIGHT or now.journey.time > max(time.dark, time.day)


def weather_now(now: HexySituation) -> tuple[WeatherType, Severity] | None:
    if now.journey.weather is None:
        return None
    kind, severity = now.journey.weather
    return now.rules.weather.types[kind - 1], now.rules.weather.severities[severity - 1]


def type_name(now: HexySituation, kind: WeatherType) -> str:
    words = now.weather_words
    return kind.name.replace("{wet}", words.wet).replace("{harsh}", words.harsh)


def weather_text(now: HexySituation) -> str:
    if weather := weather_now(now):
        if weather[0].by_night and is_dark(now):
            return weather[0].by_night
        words = f"{weather[1].name} {type_name(now, weather[0])}"
        return _IDIOMS.get(words, words)
    return ""


def is_clear(now: HexySituation) -> bool:
    weather = weather_now(now)
    return weather is not None and weather[0].clear


def is_miserable(now: HexySituation) -> bool:
    weather = weather_now(now)
    return weather is not None and weather[0].wearing and weather[1].miserable


def sky(now: HexySituation) -> Sky:
    weather = weather_now(now)
    if weather is None:
        # Showing the view now could give away what the morning's rain would have hidden.
        return Sky(0, why="the morning's weather is not yet rolled")
    limit = None if weather[0].clear else weather[1].sight
    return Sky(limit, is_dark(now), f"the {weather_text(now)} hides it")
