//! The implementation strategies of Buhrow et al., for comparison.
