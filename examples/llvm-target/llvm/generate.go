package llvm

//go:generate go tool github.com/isobyte/isobyte/gen -target llvm.yaml
