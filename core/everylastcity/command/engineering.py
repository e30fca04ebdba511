"""Build: an Engineer's way from site to site."""

from everylastcity.command.actions import Action, Finish, Stand, Work
from everylastcity.command.picture import Picture
from everylastcity.command.travel import head_for
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Build
from everylastcity.rules.movement import Stride
from everylastcity.rules.works import is_wanted


def build(picture: Picture, unit: Unit, posture: Build, stride: Stride) -> Action:
    """Work on the first site that still lacks the Installation."""
    ground, cities = picture.knowledge.ground, picture.knowledge.cities
    wanting = tuple(
        tile
        for tile in posture.sites
        if tile in ground and is_wanted(posture.what, ground[tile], city=tile in cities)
    )
    if wanting != posture.sites:
        return Finish("built", Build(posture.what, wanting) if wanting else None)
    if unit.tile != wanting[0]:
        return head_for(picture, unit, wanting[0], stride)
    return Stand("building") if stride.spent else Work(posture.what)
