"""The order of the Reckoning's steps."""


class ReckoningSteps:
    """The steps of a Reckoning, which do nothing here.

    A subclass overrides those that concern it: all of them for a game, or a few for a forecast of
    one city. Only `run` says in which order they come.
    """

    def run(self) -> None:
        """Carry out every step once."""
        self.trace_supply()
        self.accrue_works()
        self.govern_cities()
        self.revolt()
        self.deliver_militia()
        self.complete_items()
        self.collect_levy()
        self.pay_hulls()
        self.follow_policies()
        self.age_cities()
        self.repair_units()
        self.apply_attrition()
        self.follow_script()
        self.exile_seats()
        self.update_sight()
        self.score()
        self.prepare_jobs()

    def trace_supply(self) -> None:
        """Set the supply state of units and cities."""

    def accrue_works(self) -> None:
        """Add each city's Works to its Yard."""

    def govern_cities(self) -> None:
        """Update Integration and Unrest."""

    def revolt(self) -> None:
        """Let cities revolt and raise Partisans."""

    def deliver_militia(self) -> None:
        """Deliver the Militia that were built in other cities."""

    def complete_items(self) -> None:
        """Finish each item whose Works are paid."""

    def collect_levy(self) -> None:
        """Add the turn's Manpower to the pool."""

    def pay_hulls(self) -> None:
        """Give Manpower to the hulls that wait for it."""

    def follow_policies(self) -> None:
        """Fill empty queues, and draft Militia."""

    def age_cities(self) -> None:
        """Grow Population and mend War Damage."""

    def repair_units(self) -> None:
        """Restore strength, shed disorder and dig in."""

    def apply_attrition(self) -> None:
        """Take strength from isolated units."""

    def follow_script(self) -> None:
        """Judge a scenario's objectives, and let its events happen."""

    def exile_seats(self) -> None:
        """Exile the seats that have no city, and remove those that are out."""

    def update_sight(self) -> None:
        """Let submarines dive, and show each seat the position."""

    def score(self) -> None:
        """Update the Tracks."""

    def prepare_jobs(self) -> None:
        """End finished jobs and start Reflexes."""
