package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/mod/semver"

	"jishi/bytecode/source"
	"jishi/vm/world"
)

const (
	manifestName   = "包.json"
	defaultVersion = "0.0.0"
	// languageVersion is what a package's 基石版本 is compared with.
	languageVersion = "1.0.0"
)

// A manifest is a package's description of itself.
type manifest struct {
	Name     string       `json:"名字"`
	Version  string       `json:"版本"`
	Entry    string       `json:"入口"`
	Needs    dependencies `json:"依赖"`
	Language string       `json:"基石版本"`
}

// readManifest returns the manifest of the package in dir, which need not have one.
func (p *Program) readManifest(name string, dir location) (manifest, error) {
	var m manifest
	content, err := p.World.ReadFile(dir.join(manifestName).path)
	switch {
	case world.IsFatal(err):
		return m, err
	case world.KindOf(err) == world.NotFound:
		err = nil
	case err != nil:
		err = errors.New(world.Reason(err))
	default:
		err = m.decode(content)
	}
	if err != nil {
		return m, importErrorf("本地包「%s」的 %s 读不了：%v", name, manifestName, err)
	}
	m.Version = cmp.Or(m.Version, defaultVersion)
	if m.Name != "" && m.Name != name {
		return m, importErrorf("包目录「%s」里的 %s 声明名字为「%s」，不一致", name, manifestName, m.Name)
	}
	language, err := parseConstraint(m.Language, ">=")
	if err != nil || !language.allows(languageVersion) {
		return m, importErrorf("本地包「%s」要求基石版本满足 '%s'，但这里是 %s", name, m.Language, languageVersion)
	}
	return m, nil
}

// decode fills in m. The text of its error is fit to show.
func (m *manifest) decode(content string) error {
	file, err := source.Decode(manifestName, []byte(content))
	if err != nil {
		return err
	}
	err = json.Unmarshal([]byte(file.Text), m)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := file.Text[:max(bad.Offset-1, 0)]
		return fmt.Errorf("第 %d 行不是合法的 JSON（引号、冒号和逗号都要用半角，最后一项后面不能有逗号，也不能写注释）", strings.Count(before, "\n")+1)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if bad.Field == "" {
			return errors.New("最外层要是一个 {…}")
		}
		return fmt.Errorf("「%s」的值要是带引号的文本", bad.Field)
	}
	return err
}

// A dependency is a package that another one needs.
type dependency struct {
	name   string
	wanted constraint
}

// dependencies keep the order in which they are written, and are loaded in it.
type dependencies []dependency

func (d *dependencies) UnmarshalJSON(data []byte) error {
	malformed := errors.New(`「依赖」要写成 {"包名": "版本要求"}`)
	decoder := json.NewDecoder(bytes.NewReader(data))
	if first, _ := decoder.Token(); first != json.Delim('{') && first != nil {
		return malformed
	}
	for decoder.More() {
		key, _ := decoder.Token() // data is known to be JSON
		name, _ := key.(string)
		var text string
		if decoder.Decode(&text) != nil {
			return malformed
		}
		if !filepath.IsLocal(name) || filepath.Base(name) != name {
			return fmt.Errorf("「%s」不能当包名", name)
		}
		wanted, err := parseConstraint(text, "=")
		if err != nil {
			return err
		}
		*d = append(*d, dependency{name, wanted})
	}
	return nil
}

// A constraint is a demand on a version, such as ^1.2.3.
type constraint struct {
	text     string
	operator string // empty if any version will do
	version  string // as package semver spells it
}

// parseConstraint gives a version without an operator the one named bare.
func parseConstraint(text, bare string) (constraint, error) {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" || trimmed == "*" {
		return constraint{text: text}, nil
	}
	version := strings.TrimLeft(trimmed, "<>=^")
	c := constraint{text, cmp.Or(strings.TrimSuffix(trimmed, version), bare), semverOf(version)}
	switch c.operator {
	case "=", "==", "<", "<=", ">", ">=", "^":
		if semver.IsValid(c.version) {
			return c, nil
		}
	}
	return c, fmt.Errorf("看不懂版本要求「%s」，可以写 *、1.2.3、>=1.2.3 或 ^1.2.3", text)
}

func semverOf(version string) string {
	return "v" + strings.TrimPrefix(strings.TrimSpace(version), "v")
}

func (c constraint) allows(version string) bool {
	have := semverOf(version)
	order := semver.Compare(have, c.version)
	switch {
	case c.operator == "":
		return true
	case !semver.IsValid(have):
		return false
	case c.operator == "^":
		return order >= 0 && semver.Major(have) == semver.Major(c.version)
	}
	// An operator is spelt with the signs of the outcomes that it accepts.
	return strings.Contains(c.operator, [...]string{"<", "=", ">"}[order+1])
}
