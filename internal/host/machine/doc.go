// Package machine says how much memory the host has.
package machine
