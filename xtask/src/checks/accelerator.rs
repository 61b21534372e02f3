//! What the accelerator's driver does beyond giving answers.
