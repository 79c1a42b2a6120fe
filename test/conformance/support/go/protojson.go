//go:build ignore

// Reads a list of replies. For each it prints what protojson decodes, or null if it refuses.
// The message is our own statement of a PreToolUse reply, so this checks only the decoding.
package main

import (
	"encoding/json"
	"log"
	"os"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	_ "google.golang.org/protobuf/types/known/structpb"
)

const schema = `
name: "reply.proto"
dependency: "google/protobuf/struct.proto"
message_type {
  name: "Reply"
  field { number: 1 name: "decision" type: TYPE_STRING }
  field { number: 2 name: "reason" type: TYPE_STRING }
  field { number: 3 name: "overwrite" type: TYPE_MESSAGE type_name: ".google.protobuf.Struct" }
  field { number: 4 name: "permission_overrides" type: TYPE_STRING label: LABEL_REPEATED }
  field { number: 5 name: "allow_tool" type: TYPE_BOOL }
  field { number: 6 name: "deny_reason" type: TYPE_STRING }
}`

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	var description descriptorpb.FileDescriptorProto
	check(prototext.Unmarshal([]byte(schema), &description))
	file, err := protodesc.NewFile(&description, protoregistry.GlobalFiles)
	check(err)

	var replies []string
	check(json.NewDecoder(os.Stdin).Decode(&replies))
	answers := make([]json.RawMessage, len(replies))
	for at, reply := range replies {
		message := dynamicpb.NewMessage(file.Messages().Get(0))
		if protojson.Unmarshal([]byte(reply), message) == nil {
			answers[at], err = protojson.Marshal(message)
			check(err)
		}
	}
	check(json.NewEncoder(os.Stdout).Encode(answers))
}
