"""All that you have earned: hadrons, bests, achievements and upgrades."""

from hadronize.campaign.entries import content
from hadronize.campaign.progress import ACHIEVEMENTS, Achievement, Progress
from hadronize.campaign.run import TIERS
from hadronize.core.language import N_, tr
from hadronize.core.names import printable
from hadronize.core.punctuation import titled
from hadronize.core.retelling import retold
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import by_count, listed, semicolon
from hadronize.games.hadronize.state import Flavor
from hadronize.games.hadronize.words import COLLECTED, collected, colored
from hadronize.present.campaign import none_yet, piece_line, piece_name
from hadronize.present.scenes import Block, Grid
from hadronize.store.feats import Feats


def collection_text(feats: Feats, progress: Progress) -> list[Block]:
    def cell(flavor: Flavor, size: int) -> Text:
        return Text("●", f"hue.{flavor:d}") if collected(flavor, size) in feats.made else Text("·", "faint")

    sizes = (Text(f"{size}{'+' * (size == COLLECTED[-1])}", "faint") for size in COLLECTED)
    rows = [(colored(flavor), *(cell(flavor, size) for size in COLLECTED)) for flavor in Flavor]
    made = sum(each.plain == "●" for row in rows for each in row)
    # Translators: {what} is "points in one turn", or "quarks in one hadron".
    told = N_("personal best::{count} {what}")
    bests = [tr(told, count=best, what=retold(printable(name))) for name, best in feats.bests.items()]
    scores = {tier: progress.best_score(tier) for tier in range(1, len(TIERS) + 1)}
    bests += [tr("{score} for a run at tier {tier}", score=best, tier=tier) for tier, best in scores.items() if best]
    achieved = progress.achieved
    return [
        heading(tr("Hadrons that you have made: {made} of {total}", made=made, total=len(rows) * len(COLLECTED))),
        Grid(((Text(tr("sizes of hadron::quarks"), "faint"), *sizes), *rows)),
        Text(),
        heading(tr("Personal bests")),
        *([Text(f"  {best}") for best in bests] or [none_yet()]),
        Text(),
        heading(tr("Achievements: {achieved} of {total}", achieved=len(achieved), total=len(ACHIEVEMENTS))),
        *(_achievement_line(each, is_achieved=each in achieved) for each in ACHIEVEMENTS),
    ]


def _achievement_line(achievement: Achievement, *, is_achieved: bool) -> Text:
    name, about = tr(achievement.name), retold(achievement.about)
    if is_achieved:
        return Text("  ") + titled(Text(f"★ {name}", "gold"), about)
    return Text.assemble("  ", (titled(f"· {name}", about).plain, "faint"))


def upgrades_text(progress: Progress) -> list[Text]:
    known, lines, locked = content(), list[Text](), progress.locked
    for family in known.families:
        lines.append(heading(tr(family.heading)))
        for name, piece in known.upgrades.items():
            due = piece.unlock - progress.tables_won
            told = by_count(due, "Locked: win 1 more table.", "Locked: win {count} more tables.")
            if piece.family is family:
                lines.append(Text(f"  {told}", "faint") if name in locked else piece_line(name))
        lines.append(Text())
    lines += [heading(tr("electric::Charge")), piece_line("capacitor"), Text()]
    return [*lines, heading(tr("Cards")), *map(piece_line, known.deck)]


def news(before: Progress, after: Progress) -> list[Text]:
    """The unlocks and achievements that one table has brought."""
    rivals = [tr(content().rivals[name].name) for name in sorted(after.beaten - before.beaten)]
    pieces = (piece_name(name) for name in before.locked if name not in after.locked)
    unlocked = [tr("unlocked::the upgrade {upgrade}", upgrade=piece) for piece in pieces]
    unlocked += [tr("unlocked::tier {tier} of {total}", tier=after.tiers, total=len(TIERS))] * (
        after.tiers > before.tiers
    )
    unlocked += [tr("unlocked::{rivals} for quick games", rivals=listed(rivals, "and"))] if rivals else []
    earlier = before.achieved
    found = {
        N_("[gold]Unlocked:[/] {names}."): unlocked,
        N_("[gold]Achieved:[/] {names}."): [tr(each.name) for each in after.achieved if each not in earlier],
    }
    return [say(told, names=semicolon().join(names)) for told, names in found.items() if names]
