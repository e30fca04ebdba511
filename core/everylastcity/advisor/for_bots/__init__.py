"""`everylastcity.Advisor`: the answers that a player gets, as plain data for a bot."""
