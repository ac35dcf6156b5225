// Reads a Fairfeed receipt log with Go's own note and tlog packages, as an independent monitor would.
//
//	go run . PREFIX    checks the checkpoint, every tile and every entry, and prints the tree's size
//	go run . keygen    prints a witness's private key, and its public key
package main

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

const tileHeight = 8

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// servedLog is a tlog.TileReader over a C2SP prefix.
type servedLog string

func (prefix servedLog) get(path string) []byte {
	response := must(http.Get(string(prefix) + "/" + path))
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		log.Fatalf("%s answered %s", path, response.Status)
	}
	return must(io.ReadAll(response.Body))
}

// C2SP leaves the height out of a tile's path, and says "entries" for "data".
func (prefix servedLog) tile(tile tlog.Tile) []byte {
	return prefix.get(strings.NewReplacer("tile/8/data/", "tile/entries/", "tile/8/", "tile/").Replace(tile.Path()))
}

func (servedLog) Height() int                     { return tileHeight }
func (servedLog) SaveTiles([]tlog.Tile, [][]byte) {}

func (prefix servedLog) ReadTiles(tiles []tlog.Tile) ([][]byte, error) {
	data := make([][]byte, len(tiles))
	for i, tile := range tiles {
		data[i] = prefix.tile(tile)
	}
	return data, nil
}

func (prefix servedLog) signedTree() tlog.Tree {
	var verifiers []note.Verifier
	for _, key := range strings.Fields(string(prefix.get("vkey"))) {
		verifiers = append(verifiers, must(note.NewVerifier(key)))
	}
	lines := strings.Split(must(note.Open(prefix.get("checkpoint"), note.VerifierList(verifiers...))).Text, "\n")
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

func main() {
	if os.Args[1] == "keygen" {
		private, public, err := note.GenerateKey(rand.Reader, "witness.test")
		fmt.Println(must(private, err), public)
		return
	}
	served := servedLog(os.Args[1])
	tree := served.signedTree()
	// This reader checks each tile that it uses against the signed root.
	hashes := tlog.TileHashReader(tree, served)

	for start := int64(0); start < tree.N; start += 1 << tileHeight {
		width := min(tree.N-start, 1<<tileHeight)
		bundle := served.tile(tlog.Tile{H: tileHeight, L: -1, N: start >> tileHeight, W: int(width)})
		for index := start; index < start+width; index++ {
			end := 2 + int(binary.BigEndian.Uint16(bundle))
			proof := must(tlog.ProveRecord(tree.N, index, hashes))
			if err := tlog.CheckRecord(proof, tree.N, tree.Hash, index, tlog.RecordHash(bundle[2:end])); err != nil {
				log.Fatalf("entry %d: %v", index, err)
			}
			bundle = bundle[end:]
		}
		if len(bundle) > 0 {
			log.Fatalf("the bundle from %d is too long", start)
		}
	}
	fmt.Println(tree.N)
}
