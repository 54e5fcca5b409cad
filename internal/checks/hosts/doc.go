// Package hosts tests lowered code and its manifest as a host of one's own meets them: in a
// browser, in a C program, and against the schema.
package hosts
