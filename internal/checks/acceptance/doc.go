// Package acceptance holds the tests that see the repository from outside: its import rules, its
// installation, and its use from another module.
package acceptance
