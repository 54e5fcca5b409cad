package bind

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/lower"
)

var onLines = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

// embed gives the job's Embedded or EmbeddedPipeline. Code that is Go goes to the linker.
func embed(job ir.Job, targets []lower.Target, linked *linker) (jen.Code, error) {
	text, err := irjson.FormatJob(job)
	if err != nil {
		return nil, err
	}
	program := jen.Id("Program").Op(":").Add(literal(text))
	loweredList := jen.Index().Qual(rootPackage, "Lowered")
	if p, isKernel := job.(*ir.Program); isKernel {
		code, err := lowerForEach(p, targets, linked)
		return jen.Op("&").Qual(rootPackage, "Embedded").Custom(onLines, program, jen.Id("Lowered").Op(":").Add(loweredList, code)), err
	}
	var kernels []jen.Code
	for _, kernel := range job.(*ir.Pipeline).Kernels {
		code, err := lowerForEach(kernel.Program, targets, linked)
		if err != nil {
			return nil, err
		}
		kernels = append(kernels, jen.Lit(kernel.Name).Op(":").Add(code))
	}
	return jen.Op("&").Qual(rootPackage, "EmbeddedPipeline").Custom(onLines,
		program, jen.Id("Kernels").Op(":").Map(jen.String()).Add(loweredList).Custom(onLines, kernels...),
	), nil
}

// lowerForEach gives the elements of a []Lowered, in their braces.
func lowerForEach(p *ir.Program, targets []lower.Target, linked *linker) (jen.Code, error) {
	var lowered []jen.Code
	for _, target := range targets {
		table := target.Table()
		result, err := lower.Lower(p, target, lower.Options{ABI: table.ABIFor(table.Execution.Run)})
		if err != nil {
			return nil, err
		}
		manifest, err := json.Marshal(result.Manifest)
		if err != nil {
			return nil, err
		}
		code := jen.Id("Code").Op(":").Add(literal(result.Code))
		if table.Execution.Extension == ".go" {
			entry, err := linked.add(result.Code, result.Manifest.EntryPoint+"Bytes")
			if err != nil {
				return nil, err
			}
			code = jen.Id("Linked").Op(":").Op("&").Qual(rootPackage, "Linked").Values(jen.Id("Run").Op(":").Id(entry))
		}
		lowered = append(lowered, jen.Custom(onLines,
			jen.Id("Target").Op(":").Lit(table.Name),
			jen.Id("Manifest").Op(":").Add(literal(manifest)),
			code,
		))
	}
	return jen.Custom(onLines, lowered...), nil
}

// literal keeps the lines of a text, so that a change in it can be reviewed.
func literal(data []byte) jen.Code {
	if strconv.CanBackquote(strings.ReplaceAll(string(data), "\n", " ")) {
		return jen.Id("`" + string(data) + "`")
	}
	return jen.Lit(string(data))
}
