using UnityEngine;

public class Pad : MonoBehaviour {
    void OnCollisionEnter2D(Collision2D hit) {
        hit.gameObject.GetComponent<Rigidbody2D>().AddForce(Vector2.up * 10f, ForceMode2D.Impulse);
    }
}
