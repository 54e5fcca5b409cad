package device

import "testing"

// SetPatience shortens the wait for a driver that hangs.
func SetPatience(t *testing.T, seconds int) {
	before := patienceSeconds
	patienceSeconds = seconds
	t.Cleanup(func() { patienceSeconds = before })
}
