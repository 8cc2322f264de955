"""What can be said about an experiment's runs: measures, outcomes, sweeps and diagnoses."""
