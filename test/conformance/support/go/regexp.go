//go:build ignore

// Reads {"patterns": [...], "names": [...]}. For each pattern it prints "invalid", or one digit
// for each name, which is 1 if the pattern matches the whole of it.
package main

import (
	"encoding/json"
	"log"
	"os"
	"regexp"
)

func match(pattern string, names []string) string {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return "invalid"
	}
	compiled.Longest()
	digits := ""
	for _, name := range names {
		if at := compiled.FindStringIndex(name); at != nil && at[0] == 0 && at[1] == len(name) {
			digits += "1"
		} else {
			digits += "0"
		}
	}
	return digits
}

func main() {
	var input struct{ Patterns, Names []string }
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	var answers []string
	for _, pattern := range input.Patterns {
		answers = append(answers, match(pattern, input.Names))
	}
	if err := json.NewEncoder(os.Stdout).Encode(answers); err != nil {
		log.Fatal(err)
	}
}
