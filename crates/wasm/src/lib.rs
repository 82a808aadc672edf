//! Corrigo.
