"""All that you have earned: hadrons, bests, achievements and upgrades."""

from hadronize.campaign.entries import content
from hadronize.campaign.progress import ACHIEVEMENTS, Progress
from hadronize.campaign.run import TIERS
from hadronize.core.names import printable
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import by_count, listed
from hadronize.games.hadronize.state import Flavor
from hadronize.games.hadronize.words import COLLECTED, collected, colored
from hadronize.present.campaign import piece_line
from hadronize.present.scenes import Block, Grid
from hadronize.store.feats import Feats


def collection_text(feats: Feats, progress: Progress) -> list[Block]:
    def cell(flavor: Flavor, size: int) -> Text:
        return Text("●", f"hue.{flavor:d}") if collected(flavor, size) in feats.made else Text("·", "faint")

    sizes = (Text(f"{size}{'+' * (size == COLLECTED[-1])}", "faint") for size in COLLECTED)
    rows = [(colored(flavor), *(cell(flavor, size) for size in COLLECTED)) for flavor in Flavor]
    made = sum(each.plain == "●" for row in rows for each in row)
    bests = [f"{best} {printable(name)}" for name, best in feats.bests.items()]
    bests += [f"{best} for a run at tier {tier}" for tier in range(1, 6) if (best := progress.best_score(tier))]
    achieved = progress.achieved
    return [
        heading(f"Hadrons that you have made: {made} of {len(rows) * len(COLLECTED)}"),
        Grid(((Text("quarks", "faint"), *sizes), *rows)),
        Text(),
        heading("Personal bests"),
        *([Text(f"  {best}") for best in bests] or [Text("  None yet.", "faint")]),
        Text(),
        heading(f"Achievements: {len(achieved)} of {len(ACHIEVEMENTS)}"),
        *(
            say(
                "  [gold]★ {name}:[/] {about}" if each in achieved else "  [faint]· {name}: {about}[/]",
                **each._asdict(),
            )
            for each in ACHIEVEMENTS
        ),
    ]


def upgrades_text(progress: Progress) -> list[Text]:
    known, lines, locked = content(), list[Text](), progress.locked
    for family in known.families:
        lines.append(heading(f"{family.name.capitalize()}: {family.about}"))
        for name, piece in known.upgrades.items():
            due = by_count(piece.unlock - progress.tables_won, "1 more table", "{count} more tables")
            if piece.family is family:
                lines.append(Text(f"  Locked: win {due}.", "faint") if name in locked else piece_line(name))
        lines.append(Text())
    return [*lines, heading("Charge"), piece_line("capacitor"), Text(), heading("Cards"), *map(piece_line, known.deck)]


def news(before: Progress, after: Progress) -> list[Text]:
    """What a table has earned."""
    rivals = [content().rivals[name].name for name in sorted(after.beaten - before.beaten)]
    unlocked = [f"the upgrade {name}" for name in before.locked if name not in after.locked]
    unlocked += [f"tier {after.tiers} of {len(TIERS)}"] * (after.tiers > before.tiers)
    unlocked += [f"{listed(rivals, 'and')} for quick games"] if rivals else []
    earlier = before.achieved
    found = {"Unlocked": unlocked, "Achieved": [each.name for each in after.achieved if each not in earlier]}
    return [
        say("[gold]{what}:[/] {names}.", what=what, names="; ".join(names)) for what, names in found.items() if names
    ]
