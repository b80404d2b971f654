"""DataFrames, plots and model fitting, for analysts."""
