// What Go's wraps call. The driver copies it into each package that has some, and fills in the package and the folder.
// Imports are renamed, since one may not share its name with anything that the package declares.
package ASSAY_PACKAGE

import (
	assayerrors "errors"
	assayos "os"
	assayreflect "reflect"
	assaystrconv "strconv"
	assaysync "sync"
	assaytime "time"
)

const assayFolder = `ASSAY_LINES`

// A wrap that has run this often stops asking which test it is in, and speaks for all of the package's.
const assayMostLooks = 50000

type assayHit struct {
	looks  int
	marker int64
}

var assayState struct {
	once      assaysync.Once
	lock      assaysync.Mutex
	active    int
	log, hits *assayos.File
	last      map[int]assayHit
}

func assayActive() int {
	state := &assayState
	state.once.Do(func() {
		text, _ := assayos.ReadFile(assayFolder + "/breakage")
		state.active, _ = assaystrconv.Atoi(string(text))
		state.log, _ = assayos.Open(assayFolder + "/log")
		state.hits, _ = assayos.OpenFile(assayFolder+"/hits", assayos.O_WRONLY|assayos.O_APPEND, 0)
		state.last = map[int]assayHit{}
	})
	return state.active
}

// The marker is the length of the tests' log so far, which any goroutine or child process can see.
func assayReport(id int) {
	state := &assayState
	state.lock.Lock()
	defer state.lock.Unlock()
	last := state.last[id]
	if last.looks > assayMostLooks || (last.looks > 0 && state.active != 0) {
		return
	}
	marker, _ := state.log.Seek(0, 2)
	if last.looks == assayMostLooks {
		marker = -marker
	}
	state.last[id] = assayHit{last.looks + 1, marker}
	if last.looks == 0 || marker != last.marker {
		state.hits.WriteString(assaystrconv.Itoa(id) + "\t" + assaystrconv.FormatInt(marker, 10) + "\n")
	}
}

func assayOn(id int) bool {
	active := assayActive()
	if active == 0 || active == id {
		assayReport(id)
	}
	return active == id
}

func assayValue[T interface{}](id int, value T) T {
	switch assayActive() {
	case 0:
		assayReport(id)
	case id:
		other := value
		if !assaySpoil(assayreflect.ValueOf(&other).Elem(), 0) {
			id = -id
		}
		assayReport(id)
		return other
	}
	return value
}

// The example gives an untyped constant its type.
func assayValueLike[T interface{}](id int, example, value T) T { return assayValue(id, value) }

// Puts another value of the same type in this place, if there is one. What it points to is left alone.
func assaySpoil(place assayreflect.Value, depth int) bool {
	if !place.CanSet() || depth > 2 {
		return false
	}
	switch typed := place.Addr().Interface().(type) {
	case *error:
		if *typed == nil {
			*typed = assayerrors.New("a wrong value")
		} else {
			*typed = nil
		}
		return true
	case *assaytime.Time:
		*typed = typed.AddDate(0, 0, 1)
		return true
	}
	kind := place.Kind()
	switch {
	case kind == assayreflect.Bool:
		place.SetBool(!place.Bool())
	case kind == assayreflect.String:
		place.SetString("~" + place.String())
	case place.CanInt():
		place.SetInt(place.Int() + 1)
	case place.CanUint():
		place.SetUint(place.Uint() + 1)
	case place.CanFloat():
		place.SetFloat(place.Float() + 1)
	case kind == assayreflect.Slice && place.Len() > 0:
		place.Set(place.Slice(1, place.Len()))
	case kind == assayreflect.Slice:
		place.Set(assayreflect.MakeSlice(place.Type(), 1, 1))
	case kind == assayreflect.Map && place.Len() > 0:
		place.Set(assayreflect.MakeMap(place.Type()))
	case kind == assayreflect.Array && place.Len() > 0:
		return assaySpoil(place.Index(0), depth+1)
	case kind == assayreflect.Struct:
		changed := false
		for index := 0; index < place.NumField(); index++ {
			changed = assaySpoil(place.Field(index), depth+1) || changed
		}
		return changed || assayClear(place, depth)
	case (kind == assayreflect.Pointer || kind == assayreflect.Interface) && !place.IsNil():
		other := assayreflect.New(place.Elem().Type()).Elem()
		other.Set(place.Elem())
		if !assaySpoil(other, depth+1) {
			return assayClear(place, depth)
		}
		if kind == assayreflect.Pointer {
			other = other.Addr()
		}
		place.Set(other)
	case kind == assayreflect.Pointer && depth == 0:
		place.Set(assayreflect.New(place.Type().Elem()))
	default:
		return false
	}
	return true
}

func assayClear(place assayreflect.Value, depth int) bool {
	if depth > 0 || place.IsZero() {
		return false
	}
	place.Set(assayreflect.Zero(place.Type()))
	return true
}
