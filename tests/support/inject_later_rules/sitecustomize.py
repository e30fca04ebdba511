"""Makes every process that has this folder on its path claim the next version of the rules."""

from everylastcity.protocol import versions

versions.RULES_VERSION += 1
