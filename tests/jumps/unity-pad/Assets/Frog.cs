using UnityEngine;

public class Frog : MonoBehaviour {
    void OnCollisionEnter2D(Collision2D hit) {
        GetComponent<Rigidbody2D>().velocity = new Vector2(0, 7f);
    }
}
