// Package clock reads processor time, which other work on the machine hardly changes.
package clock
