// Package freshness holds the tests that build the command from changed sources, and see which
// certificates and proofs its audit still believes.
package freshness
