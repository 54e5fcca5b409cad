package runner

import (
	"errors"
	"fmt"
	"time"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// Status is what became of a case.
type Status string

// The statuses.
const (
	Passed Status = "passed"
	// Compiled cases were accepted by the setup's compiler, and not run.
	Compiled Status = "compiled"
	// Unclaimed cases need a later spec than the target claims, and lowering rejected them.
	Unclaimed Status = "unclaimed"
	// Unsupported cases need a row that the target marks so.
	Unsupported Status = "unsupported"
	// Limited cases need more than the device offers.
	Limited Status = "over a device limit"
	// Blocked cases were not judged, because of another's failure.
	Blocked Status = "blocked"
	Failed  Status = "failed"
)

// statuses ends with the gravest.
var statuses = []Status{Passed, Compiled, Unclaimed, Unsupported, Limited, Blocked, Failed}

// Report is the outcome of one target on one setup.
type Report struct {
	Target      string       `json:"target"`
	TableDigest string       `json:"table_digest"`
	Claim       ir.Version   `json:"claim"`
	Setup       string       `json:"setup"`
	Driver      string       `json:"driver"`
	GPU         bool         `json:"gpu"`
	Level       device.Level `json:"level"`
	// Platform is GOOS/GOARCH.
	Platform string `json:"platform"`
	// Features are those that the cases ran with, beside running portable.
	Features feature.Set `json:"features,omitzero"`
	// Dropped says which features failed their probes, and so were not tested.
	Dropped string `json:"dropped,omitempty"`
	// Ran names what was tested. Only a run of the whole suite that passed has it.
	Ran certificates.Digests `json:"ran,omitzero"`
	// Note says why the level is less than executed.
	Note string `json:"note,omitempty"`
	// Missing is what keeps a setup that has a runner from running, or nil.
	Missing *device.UnavailableError `json:"-"`
	// Whole is set when no case was filtered out, and no mode.
	Whole bool         `json:"whole"`
	Cases []CaseResult `json:"cases"`
	// Kernels counts the builds that passed.
	Kernels int `json:"kernels"`
	// Forms gives, for each form that passed, the number of cases that use it.
	Forms map[string]int `json:"forms"`
	// Failures holds one failure for each of the likeliest causes.
	Failures []Failure `json:"failures,omitempty"`
	// Unreached lists the target's texts that no passing case used.
	Unreached []Place `json:"unreached,omitempty"`
	Seconds   float64 `json:"seconds"`
}

// CaseResult is what became of one case.
type CaseResult struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail,omitempty"`
}

// Failure is the smallest program that shows one fault.
type Failure struct {
	Case string `json:"case"`
	// Also names the other failed cases that use the likeliest row.
	Also      []string `json:"also,omitempty"`
	Optimized bool     `json:"optimized"`
	// ABI is set when the case was lowered with one after the first.
	ABI lower.ABI `json:"abi,omitempty"`
	// Features are those that the case was lowered with.
	Features feature.Set `json:"features,omitzero"`
	// Problem is the first differing element, or an error with the driver's log.
	Problem string `json:"problem"`
	// Suspects are the rows to look at, the likeliest first.
	Suspects []Place `json:"suspects,omitempty"`
	// Program is in the text form.
	Program string `json:"program"`
	// Groups and Inputs, in words, are those of the dispatch that went wrong, if one did.
	Groups     [3]uint32           `json:"groups,omitzero"`
	Inputs     map[string][]uint32 `json:"inputs,omitempty"`
	Difference *Difference         `json:"difference,omitempty"`
}

// Difference is the first element that is not the reference's, in words.
type Difference struct {
	Buffer   string   `json:"buffer"`
	Element  int      `json:"element"`
	Expected []uint32 `json:"expected"`
	Actual   []uint32 `json:"actual"`
}

// Place is one text of a form in a target's file.
type Place struct {
	Form string `json:"form"`
	Bare bool   `json:"bare,omitempty"`
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Place) String() string {
	if p.Bare {
		return fmt.Sprintf("%s:%d: %s (bare)", p.File, p.Line, p.Form)
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Form)
}

// Count gives the number of cases with a status.
func (r *Report) Count(status Status) (count int) {
	for _, c := range r.Cases {
		if c.Status == status {
			count++
		}
	}
	return count
}

// Passed reports whether no case failed and no text went unreached. Level says how much that proves.
func (r *Report) Passed() bool { return r.Count(Failed)+r.Count(Blocked)+len(r.Unreached) == 0 }

// Certificate records a report of the whole suite that passed.
func (r *Report) Certificate(now time.Time) (*certificates.Certificate, error) {
	if !r.Whole || !r.Passed() {
		return nil, errors.New("only a pass of the whole suite gets a certificate. Fix: run every case, and mend what fails")
	}
	certificate := &certificates.Certificate{
		Format: certificates.LatestFormat, Ran: r.Ran, Platform: r.Platform, Features: r.Features.Names(),
		Target: r.Target, TableDigest: r.TableDigest, SpecDigest: certificates.SpecDigest(),
		Claim: r.Claim, Setup: r.Setup, Driver: r.Driver, GPU: r.GPU, Level: r.Level, Date: now.UTC().Format(time.DateOnly),
		Cases: r.Count(Passed) + r.Count(Compiled), Forms: r.Forms,
	}
	for _, c := range r.Cases {
		if c.Status == Limited || c.Status == Unsupported {
			certificate.Skipped = append(certificate.Skipped, c.Name)
		}
		if suite.Family(c.Name) == suite.Exhaustive {
			certificate.Exhaustive = true
		}
	}
	return certificate, nil
}
