package engine

import "testing"

func TestConstraints(t *testing.T) {
	for _, test := range []struct {
		constraint, version string
		allowed             bool
	}{
		{"*", "测试版", true},
		{"1.2.3", "1.2.3", true},
		{"1.2.3", "1.2.4", false},
		{"==1.2", "1.2.0", true},
		{">= 1.2.3", "1.10.0", true},
		{">=1.2.3", "1.2.3", true},
		{">=1.2.3", "1.2.3-beta", false},
		{">1.2.3", "1.2.3", false},
		{"<=1.2.3", "1.2.3", true},
		{"<=1.2.3", "1.3.0", false},
		{"<2", "1.9.9", true},
		{"<2", "测试版", false},
		{"^1.2.3", "1.9.0", true},
		{"^1.2.3", "1.2.2", false},
		{"^1.2.3", "2.0.0", false},
		{"^0.1.0", "0.2.0", true},
	} {
		c, err := parseConstraint(test.constraint, "=")
		if got := c.allows(test.version); err != nil || got != test.allowed {
			t.Errorf("%q allows %q: got %t, %v; want %t", test.constraint, test.version, got, err, test.allowed)
		}
	}
}
