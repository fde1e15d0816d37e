package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

const prompt = "调试 > "

// A console is a running `jishi 调试` that takes its commands from a pipe.
type console struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
	stderr strings.Builder
}

// startConsole starts cmd and waits for its first prompt.
func startConsole(cmd *exec.Cmd) (*console, error) {
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c := &console{cmd: cmd, stdin: stdin, stdout: bufio.NewReader(stdout)}
	cmd.Stderr = &c.stderr
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	if _, err := c.readReply(); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

// send gives a command and returns all that comes before the next prompt.
func (c *console) send(command string) (string, error) {
	if _, err := fmt.Fprintln(c.stdin, command); err != nil {
		return "", err
	}
	return c.readReply()
}

// timeToPause gives a command that must end in a pause, and returns how long that took.
func (c *console) timeToPause(command string) (time.Duration, error) {
	start := time.Now()
	reply, err := c.send(command)
	if err == nil && !strings.Contains(reply, "\n暂停（") {
		err = fmt.Errorf("no pause after %s", reply)
	}
	return time.Since(start), err
}

func (c *console) readReply() (string, error) {
	var text string
	for {
		piece, err := c.stdout.ReadString(prompt[len(prompt)-1])
		text += piece
		if err != nil {
			return "", fmt.Errorf("no prompt after %q: %w", text, err)
		}
		if reply, ok := strings.CutSuffix(text, prompt); ok {
			return reply, nil
		}
	}
}

// close ends the input, which quits the session, and waits for the process.
func (c *console) close() error {
	c.stdin.Close()
	_, err := io.Copy(io.Discard, c.stdout)
	if err = errors.Join(err, c.cmd.Wait()); err != nil {
		return fmt.Errorf("%w: %s", err, c.stderr.String())
	}
	return nil
}
