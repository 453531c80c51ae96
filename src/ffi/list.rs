//! Every solution in order, fast, in a workspace.
