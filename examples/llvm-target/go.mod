module example.com/llvm-target

go 1.26.0

replace github.com/isobyte/isobyte => ../..

require github.com/isobyte/isobyte v0.0.0-00010101000000-000000000000

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/ebitengine/purego v0.11.3 // indirect
	github.com/google/jsonschema-go v0.4.3 // indirect
	github.com/tetratelabs/wazero v1.12.0 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

tool github.com/isobyte/isobyte/gen
