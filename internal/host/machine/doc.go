// Package machine says how much memory the host has, and how much of it this process may take.
package machine
