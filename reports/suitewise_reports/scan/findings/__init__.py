"""The findings of each group, with the ids and severities of Sokrates' testing scan."""
