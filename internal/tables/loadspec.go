package tables

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// specFolder is how places in the spec's file system are shown.
const specFolder = "spec"

type specLoader struct {
	*Spec
	files  fs.FS
	faults source.ErrorList
	// now is the version whose folder is being read.
	now version.Version
	// later holds work that needs every signature, such as parsing meanings that call other rows.
	later []func()
	// goNames holds the names that share the generated package's scope.
	goNames     map[string]source.Pos
	conversions []conversion
	// refusedType ends the loading, since each use of that type would be one more fault.
	refusedType bool
}

// LoadSpec reads the version folders and lowered.yaml from the spec folder.
func LoadSpec(files fs.FS) (*Spec, error) {
	l := &specLoader{Spec: &Spec{forms: map[string]*Form{}}, files: files, goNames: map[string]source.Pos{}}
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, fmt.Errorf("reading the spec folder: %w", err)
	}
	for _, entry := range entries {
		if v := version.Version(entry.Name()); entry.IsDir() && v.Valid() {
			l.Versions = append(l.Versions, v)
		}
	}
	slices.SortFunc(l.Versions, version.Version.Compare)
	for _, now := range l.Versions {
		l.now = now
		l.loadVersion()
		if l.refusedType {
			return nil, l.faults.Err()
		}
	}
	l.addLiterals()
	l.now = ""
	if len(l.faults) == 0 {
		l.loadLowered()
		l.loadFeatures()
	}
	for _, work := range l.later {
		work()
	}
	for _, row := range l.Rows {
		l.Forms = append(l.Forms, row.Forms...)
	}
	if len(l.faults) == 0 {
		l.checkCycles()
	}
	return l.Spec, l.faults.Err()
}

// TableFiles lists the YAML files of a folder, whatever the case of their extension.
func TableFiles(files fs.FS, folder string) ([]string, error) {
	entries, err := fs.ReadDir(files, folder)
	var found []string
	for _, entry := range entries {
		extension := strings.ToLower(path.Ext(entry.Name()))
		if (extension == ".yaml" || extension == ".yml") && !strings.HasPrefix(entry.Name(), ".") {
			found = append(found, path.Join(folder, entry.Name()))
		}
	}
	return found, err
}

func readTable[T any](files fs.FS, name, shown string, out *T, faults *source.ErrorList) bool {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		faults.Add(source.Pos{File: shown}, err.Error(), "restore the file")
		return false
	}
	return yamlx.File(shown, data, out, faults)
}

func (l *specLoader) loadVersion() {
	found, err := TableFiles(l.files, string(l.now))
	if err != nil {
		l.faults.Add(source.Pos{File: path.Join(specFolder, string(l.now))}, err.Error(), "make the folder readable")
	}
	files := make([]SpecFile, len(found))
	for i, name := range found {
		readTable(l.files, name, path.Join(specFolder, name), &files[i], &l.faults)
		each(files[i].Types, l.addType)
		each(files[i].Access, l.addAccess)
	}
	if l.refusedType {
		return
	}
	for _, file := range files {
		each(file.Statements, func(e yamlx.Entry[nodeYAML]) { l.addNode(kind.Statement, e) })
		each(file.Expressions, func(e yamlx.Entry[nodeYAML]) { l.addNode(kind.Expression, e) })
		each(file.Binary, func(e yamlx.Entry[operatorYAML]) { l.addOperator(kind.Binary, e) })
		each(file.Unary, func(e yamlx.Entry[operatorYAML]) { l.addOperator(kind.Unary, e) })
		each(file.Ternary, func(e yamlx.Entry[operatorYAML]) { l.addOperator(kind.Ternary, e) })
		each(file.Conversions, l.addConversions)
		each(file.Routines, l.addRoutine)
		each(file.Casts, l.addCasts)
		each(file.Atomics, l.addAtomic)
		each(file.Library, l.addLibrary)
	}
	l.deriveCasts()
}

func each[T any](entries yamlx.Map[T], add func(yamlx.Entry[T])) {
	for _, entry := range entries {
		add(entry)
	}
}

var exportedName = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)

// apiNames are taken in the Go packages that declare a name for each row.
var apiNames = strings.Fields(`Access Accesses Analysis Analyze AtomicOp AtomicOps BinaryOp BinaryOps Buffer BufferOf
	ByteLengthBuffer Children Code Copy Error ErrorList Expr Feature Latest Literal NewLiteral Node Op Param ParamBuffer Pos Program Stmt
	TernaryOp TernaryOps Type TypeKind Types VectorOf UnaryOp UnaryOps Unknown UnsupportedError Validate Version Versions Walk Warnings`)

// declare checks a new name, which becomes the Go name prefix+name.
func (l *specLoader) declare(prefix, name, doc string, pos source.Pos) Named {
	if first, taken := l.goNames[prefix+name]; taken {
		l.faults.Add(pos, fmt.Sprintf("`%s` is already declared at %s", name, first), "choose another name")
	} else if slices.Contains(apiNames, prefix+name) {
		l.faults.Add(pos, fmt.Sprintf("`%s` is a name of the Go API", prefix+name), "choose another name")
	} else if !exportedName.MatchString(name) {
		l.faults.Add(pos, fmt.Sprintf("`%s` is not a valid name", name), "use letters and digits, starting with a capital")
	}
	l.goNames[prefix+name] = pos
	if doc == "" {
		l.faults.Add(pos, fmt.Sprintf("`%s` has no description", name), "add `doc:`")
	}
	return Named{Name: name, Doc: strings.TrimSpace(doc), Since: l.now, Pos: pos}
}

func (l *specLoader) addAccess(e yamlx.Entry[accessYAML]) {
	access := find(l.Accesses, e.Key)
	if access == nil {
		access = &Access{Named: l.declare("", e.Key, e.Value.Doc, e.Pos), Host: e.Value.Host, Stores: e.Value.Stores, MaxBytes: e.Value.MaxBytes}
		l.Accesses = append(l.Accesses, access)
	} else if e.Value != (accessYAML{Atomics: true}) {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` is already declared at %s", e.Key, access.Pos), "a later version may only add `atomics: true`")
	}
	if e.Value.Atomics {
		access.AtomicsSince = cmp.Or(access.AtomicsSince, l.now)
	}
}

func (l *specLoader) addRow(of kind.Kind, named Named) *Row {
	row := &Row{Named: named, Kind: of}
	l.Rows = append(l.Rows, row)
	return row
}

// addForm names a form after its row and variant, and gives it the version being read.
func (l *specLoader) addForm(row *Row, variant string, pos source.Pos) *Form {
	prefix := map[kind.Kind]string{kind.Cast: "Cast.", kind.Atomic: "Atomic."}[row.Kind]
	f := &Form{Name: prefix + row.Name, Row: row, Variant: variant, Since: cmp.Or(l.now, row.Since), Pos: pos}
	f.Feature = f.Name
	if variant != "" {
		f.Name += "." + variant
	}
	if f.Since != row.Since {
		f.Feature = f.Name
	}
	if first := l.forms[f.Name]; first != nil {
		l.faults.Add(pos, fmt.Sprintf("`%s` is already declared at %s", f.Name, first.Pos), "a version holds only what it adds, so remove one")
	}
	l.forms[f.Name], row.Forms = f, append(row.Forms, f)
	return f
}

func (l *specLoader) addNode(of kind.Kind, e yamlx.Entry[nodeYAML]) {
	row := l.addRow(of, l.declare("", e.Key, e.Value.Doc, e.Pos))
	row.Payload = e.Value.Payload != nil
	if row.Payload && len(e.Value.Payload)+len(e.Value.Fields) != 1 {
		l.faults.Add(e.Pos, "a payload is the variant's only field", "use `fields:` for several")
	}
	for _, field := range slices.Concat(e.Value.Payload, e.Value.Fields) {
		name, optional := strings.CutPrefix(field.Value, "optional ")
		if !slices.Contains(fieldKinds, FieldKind(name)) {
			l.faults.Add(field.Pos, fmt.Sprintf("unknown field kind `%s`", name), source.Suggest(name, asStrings(fieldKinds)))
		}
		row.Fields = append(row.Fields, Field{Name: field.Key, Kind: FieldKind(name), Optional: optional})
	}
}

func asStrings[T ~string](list []T) []string {
	all := make([]string, len(list))
	for i, item := range list {
		all[i] = string(item)
	}
	return all
}

func (l *specLoader) knownType(name string, pos source.Pos) bool {
	known := l.Type(name) != nil
	if !known {
		l.faults.Add(pos, fmt.Sprintf("unknown type `%s`", name), source.Suggest(name, names(l.Types)))
	}
	return known
}

func (l *specLoader) valueType(name string, pos source.Pos) bool {
	if !l.knownType(name, pos) {
		return false
	}
	t := l.Type(name)
	if !t.HasValues() {
		fix := "remove it"
		if t.Narrow() {
			fix += "; a load gives " + t.Value.Name + ", which has rows of its own"
		}
		l.faults.Add(pos, fmt.Sprintf("`%s` is an element type only", name), fix)
	}
	return t.HasValues()
}
