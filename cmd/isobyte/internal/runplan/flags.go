package runplan

import "github.com/spf13/pflag"

// AddInputFlags declares the flags that give the grid, the buffers and the params.
func (r *Request) AddInputFlags(flags *pflag.FlagSet) {
	flags.StringVar(&r.Groups, "groups", "", "the number of workgroups, as `X[,Y[,Z]]`")
	flags.StringVarP(&r.Invocations, "invocations", "n", "", "the number of invocations, as `X[,Y[,Z]]`, rounded up to whole workgroups")
	flags.StringArrayVar(&r.In, "in", nil, "fill a buffer from a file, as `BUF=FILE`")
	flags.BoolVar(&r.Pad, "pad", false, "take files of any size, and fill their last element with zeros")
	flags.StringArrayVar(&r.Set, "set", nil, "fill a buffer with numbers, as `BUF=1,2,3`")
	flags.StringArrayVar(&r.Zero, "zero", nil, "fill a buffer with zeros, as `BUF=ELEMENTS`")
	flags.StringArrayVar(&r.Params, "param", nil, "give a parameter, as `NAME=VALUE`")
}
