"""Applies Engineers' work to Installations. A seat's work on one site is added together."""

from everylastcity.content.terrain_bits import Installation
from everylastcity.protocol.events import Installed
from everylastcity.protocol.owned_units_and_cities import Forces, Unit, Worksite
from everylastcity.protocol.postures import Build
from everylastcity.rules.installation_sites_and_work import work_needed
from everylastcity.sim.board import Board


def work_on(board: Board, unit: Unit, what: Installation) -> None:
    """Add one turn of work to an Installation on the unit's hex."""
    forces, tile = board.state.forces_of(unit.owner), unit.tile
    begun = [site for site in forces.worksites if (site.tile, site.what) == (tile, what)]
    forces.worksites = tuple(site for site in forces.worksites if site not in begun)
    work = 1 + sum(site.work for site in begun)
    if work < work_needed(board.rules, what, board.ground(tile)):
        forces.worksites += (Worksite(tile, what, work),)
    else:
        board.install(tile, what)
        board.tell(unit.owner, Installed(tile, what))


def clear_abandoned_sites(forces: Forces) -> None:
    """Discard the work on each site that no unit has orders to build."""
    if forces.worksites:
        jobs = [
            job
            for unit in forces.units.values()
            for job in (unit.posture, *(task.posture for task in unit.stack))
            if isinstance(job, Build)
        ]
        forces.worksites = tuple(
            site
            for site in forces.worksites
            if any(job.what == site.what and site.tile in job.sites for job in jobs)
        )
