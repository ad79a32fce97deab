"""How a bot chooses between tables and among rewards: by each piece's measured worth, and by keeping to a family."""

from hadronize.campaign.entries import content
from hadronize.campaign.offers import rewards_on_offer, tables_on_offer
from hadronize.campaign.progress import families_of
from hadronize.campaign.run import IMPROVED, Run

IMPROVEMENT = 0.5  # What a better variant adds, as a share of the piece's worth.
FAMILY_BONUS = 0.15  # What each held upgrade of the same family adds, as a share of the piece's worth.


def worth(run: Run, name: str) -> float:
    piece, is_improved = content().piece(name), name.endswith(IMPROVED)
    is_new = not (is_improved and piece.card.name in run.build)
    relatives = families_of(run)[piece.family.name] if piece.family else 0
    return piece.worth * (is_new + IMPROVEMENT * is_improved) * (1 + FAMILY_BONUS * relatives)


def choose_reward(run: Run) -> str:
    return max(rewards_on_offer(run), key=lambda name: worth(run, name))


def choose_table(run: Run) -> int:
    """The smaller table if one life is left, and otherwise the table whose reward suits the build."""
    offers, families = tables_on_offer(run), families_of(run)
    return max(
        (0, 1), key=lambda index: -len(offers[index].rivals) if run.lives == 1 else families[offers[index].family.name]
    )
