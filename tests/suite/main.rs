//! The integration tests, as one program so that they link once and share their helpers.

mod notation;
mod rules;
mod support;
