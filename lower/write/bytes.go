package write

import "github.com/isobyte/isobyte/internal/base/bytecode"

type (
	// Bytecode is the grammar by which a lowerer's text is assembled into bytes.
	Bytecode = bytecode.Grammar
	// Encoding is the bytes and operands of one of its instructions.
	Encoding = bytecode.Encoding
)
